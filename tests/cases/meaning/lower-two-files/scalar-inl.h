template <class T> T half(T x) { return x / 2; }
