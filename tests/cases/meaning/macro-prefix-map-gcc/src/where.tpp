template <class T> const char* where() { return here<T>(); }
