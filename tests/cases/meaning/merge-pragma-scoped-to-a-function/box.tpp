static int calls;
template <class T> T Box<T>::twice() const { return ++calls ? v + v : 0; }
