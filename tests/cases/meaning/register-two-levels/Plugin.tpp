template<class T> Plugin<T>::Plugin(){ touch<T>(); }
