template <class T> bool Registry<T>::entry = ++enrolled;
