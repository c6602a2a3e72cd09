template <class T> void Vec<T>::grow() { ++n; }
template <class T> void Vec<T>::push(T) { grow(); }
