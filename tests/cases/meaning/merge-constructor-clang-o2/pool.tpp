static int live;
template <class T> Slot<T>::Slot() : id(++live) {}
template <class T> Slot<T>::~Slot() { --live; }
