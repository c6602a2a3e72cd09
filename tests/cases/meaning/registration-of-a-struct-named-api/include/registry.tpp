template <class T> struct Api Registry<T>::entry;
