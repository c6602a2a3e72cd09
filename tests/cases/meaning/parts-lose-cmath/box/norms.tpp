template <class T> T norm(T x) { return abs(x); }
