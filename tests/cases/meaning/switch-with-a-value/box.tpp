template <class T> int Box<T>::at(int i) {
#if BOX_CHECKS
 if (i > 3) return -1;
#endif
 return i; }
