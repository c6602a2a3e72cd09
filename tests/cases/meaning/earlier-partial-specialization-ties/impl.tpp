using std::vector;
template <class T> int Codec<vector<T>>::id() { return kind(0); }
