inline int one() { return 1; }
template <class T> Sane<T> Box<T>::get() const { return v * 3; }
