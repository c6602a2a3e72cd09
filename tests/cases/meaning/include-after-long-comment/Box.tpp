
template <class T> int Box<T>::get() const { return scale(1.5); }
