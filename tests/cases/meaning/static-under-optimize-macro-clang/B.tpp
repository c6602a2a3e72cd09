template <class T> int call(T t) {
#ifdef __OPTIMIZE__
  ++fast_calls;
#endif
  return t; }
