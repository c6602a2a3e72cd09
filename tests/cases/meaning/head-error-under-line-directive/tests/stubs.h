template <class T> T app::Box<T>::get() const { return -1; }
