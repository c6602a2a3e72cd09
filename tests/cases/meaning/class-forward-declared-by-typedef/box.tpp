template <class T> int Box<T>::f() { return whole; }
