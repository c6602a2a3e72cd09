template<class T> Plugin<T>::Plugin(){ (void)this->registered; }
