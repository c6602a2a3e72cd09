inline int offset() { return 0; }
template <class T> int locate(T x) { return where(x) + offset(); }
