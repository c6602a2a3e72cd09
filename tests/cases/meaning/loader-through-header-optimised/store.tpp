static int count;
template <class T> int Store<T>::put(T){ return ++count; }
