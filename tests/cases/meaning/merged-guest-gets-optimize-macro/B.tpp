static int n;
template <class T> int call(T) { ++n;
#ifdef __OPTIMIZE__
 return 2;
#else
 return 0;
#endif
}
