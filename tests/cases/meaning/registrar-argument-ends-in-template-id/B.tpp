template <class T> Plug<T>::Plug() { (void)&entry<T>; }
