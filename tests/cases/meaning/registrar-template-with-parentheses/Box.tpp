template<class T> Box<T>::Box(){(void)&registrar<T>;}
