template <class T> int Box<T>::get() { Buffer<Point> buffer; return sizeof buffer > 0; }
