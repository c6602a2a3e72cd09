template <class T> bool Registry<T>::entry = ++count;
template struct Plugin<Dog>;
