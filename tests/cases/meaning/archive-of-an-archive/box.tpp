template <class T> int Box<T>::size() {
#ifdef WIDE
 return 2 * sizeof(T);
#else
 return sizeof(T);
#endif
}
