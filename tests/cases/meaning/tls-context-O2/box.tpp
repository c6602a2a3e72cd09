template <class T> std::string Box<T>::get() { return "[" + context + "]"; }
