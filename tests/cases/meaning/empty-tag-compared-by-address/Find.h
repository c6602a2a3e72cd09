struct Tag{};
template<class T> const Tag* tag_of(T);
