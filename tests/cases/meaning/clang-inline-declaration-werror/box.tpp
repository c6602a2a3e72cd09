template <class T> inline T Box<T>::get() const { return v; }
