template <class T> Plugin<T>::Plugin() { (void)&entry; }
