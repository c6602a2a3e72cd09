template <class T> int Reg<T>::id = ++count;
template <class T> int Reg<T>::get() { return 1; }
