template<class T> void touch(){ (void)Entry<T>::done; }
