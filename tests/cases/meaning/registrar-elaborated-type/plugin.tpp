template <class T> struct Plugin<T>::Init Plugin<T>::init;
