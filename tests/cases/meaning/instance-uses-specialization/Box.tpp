template <class T> const char* Box<T>::show() { return Name<T>::text(); }
