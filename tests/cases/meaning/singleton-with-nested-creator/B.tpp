template <class T> T& Single<T>::get() { static T t; object.nop(); return t; }
