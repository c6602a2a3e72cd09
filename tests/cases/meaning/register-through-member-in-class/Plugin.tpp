template<class T> Plugin<T>::Plugin(){ Registry<T>::touch(); }
