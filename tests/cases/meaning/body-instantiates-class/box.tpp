template <class T> int Box<T>::get() { CanHash<Point> trait; return sizeof trait; }
