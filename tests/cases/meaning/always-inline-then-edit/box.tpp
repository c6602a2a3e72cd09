inline int tax() { return 1; }
template <class T> int total(T t) { return t.price() + tax(); }
