template <class T> bool Registry<T>::entry = enrol(T::name);
template struct Registry<Dog>;
