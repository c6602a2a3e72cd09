template <class T> int Box<T>::get() const { return -1; }
