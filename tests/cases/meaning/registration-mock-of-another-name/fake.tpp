template <class T> int Reg<T>::id = count += 100;
template <class T> int Reg<T>::get() { return 1; }
