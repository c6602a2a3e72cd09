inline int tax() { return 1; }
template <class T> __attribute__((flatten)) int total(T t) { return price(t) + tax(); }
