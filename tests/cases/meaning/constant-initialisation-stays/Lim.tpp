template<class T> const int Lim<T>::bits = 32;
