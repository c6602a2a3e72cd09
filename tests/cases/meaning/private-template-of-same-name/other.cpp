namespace { template <class T> T scale(T x) { return x * 10; } }
int other() { return scale(1); }
