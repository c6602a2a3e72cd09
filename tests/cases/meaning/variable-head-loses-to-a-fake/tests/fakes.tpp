template <class T> T Box<T>::n = -1;
