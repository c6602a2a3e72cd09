template <class T> int show(const T x, const int width) { return kind(width); }
