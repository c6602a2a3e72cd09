template <class T> Plug<T>::Plug() { (void)&meta<T>; }
