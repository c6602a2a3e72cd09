template <class T> T scale(T x) { return x * 2; }
