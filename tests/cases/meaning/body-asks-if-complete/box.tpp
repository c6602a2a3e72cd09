template <class T> int Box<T>::get() { return IsComplete<Point>::value; }
