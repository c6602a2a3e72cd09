template <class T> const int Limits<T>::lanes = 16 / sizeof(T);
