template<class T> struct Entry{ static int id; };
template<class T> int Entry<T>::id=enrol(sizeof(T));
template<class T> void ensure(){ (void)&Entry<T>::id; }
