template <class T> int Timer<T>::tick() { return 1; }
