template <class T> T Vec<T>::taxicab() const { return abs(x) + abs(y); }
