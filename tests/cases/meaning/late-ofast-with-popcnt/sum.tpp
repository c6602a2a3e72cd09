template <class T> T sum(const T* p, int n) { T s = 0, c = 0; for (int i = 0; i < n; ++i) { T y = p[i] - c, t = s + y; c = (t - s) - y; s = t; } return s; }
