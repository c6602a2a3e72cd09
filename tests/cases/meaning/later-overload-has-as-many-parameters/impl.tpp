template <class T> int show(T, size_t) { return kind(0); }
