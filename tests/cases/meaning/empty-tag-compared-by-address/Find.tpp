template<class T> const Tag* tag_of(T v){ return v.tag(); }
