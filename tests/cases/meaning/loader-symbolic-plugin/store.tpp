template <class T> int Store<T>::put(T){ static int n; return ++n; }
