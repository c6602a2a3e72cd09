template <class T> T step(T x) { return x + 1; }
template <class T> int sum(T* items, int n) { int s = 0; for (int i = 0; i < n; i++) s += weight(items[i]); return s; }
