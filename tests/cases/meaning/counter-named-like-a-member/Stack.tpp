template <class T> int Stack<T>::count() const { return n; }
