template <class T> int call(T) {
#ifdef __OPTIMIZE__
 return 2;
#else
 return 0;
#endif
}
