template <class T> int show(T v, unsigned) { return weight(v); }
