template <class T> Plug<T>::Plug() { (void)&r; }
