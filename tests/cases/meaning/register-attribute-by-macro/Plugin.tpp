template<class T> void Plugin<T>::init(){ puts("init"); }
