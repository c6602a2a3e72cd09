template <class T> int Box<T>::get() const { delete v; return 0; }
