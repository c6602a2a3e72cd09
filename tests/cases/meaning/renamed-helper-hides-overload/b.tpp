static int half(int x) { return x / 2; }
template <class T> T second(T x) { return half(x); }
