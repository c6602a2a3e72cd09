inline int one() { return 1; }
template <class T> int Box<T>::get() const { return v * one(); }
