template <class T> Plug<T>::Plug() { (void)&init; }
