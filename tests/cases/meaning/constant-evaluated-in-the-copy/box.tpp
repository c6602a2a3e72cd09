template <class T> int Box<T>::get() { return level; }
