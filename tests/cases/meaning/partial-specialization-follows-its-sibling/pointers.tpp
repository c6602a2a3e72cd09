template <class T> int Box<T*>::f(T v) { return weight(v); }
