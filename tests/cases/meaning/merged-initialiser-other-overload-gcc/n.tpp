static int count;
template <class T> int Box<T>::w = weight(T());
template <class T> int Box<T>::next() { ++count; return w; }
