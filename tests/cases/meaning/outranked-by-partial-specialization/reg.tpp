template <class T> bool Reg<T>::entry = ++enrolled;
