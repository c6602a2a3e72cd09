template <class T> Plug<T>::Plug() { (void)&reg<T>; }
