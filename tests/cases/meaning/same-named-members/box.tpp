inline int kind(int) { return 2; }
template <class T> int Box<T>::get() { return 1; }
