template <class T> void touch() { (void)&Single<T>::instance; }
template <class T> Plugin<T>::Plugin() { touch<T>(); }
