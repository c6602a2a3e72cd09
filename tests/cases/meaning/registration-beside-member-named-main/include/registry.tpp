template <class T> bool Registry<T>::entry = ++enrolled;
template <class T> void Registry<T>::main() {}
