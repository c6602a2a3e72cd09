template<class T> int idOf(){ return Entry<T>::id; }
