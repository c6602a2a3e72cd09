template<class T> const void* Auto<T>::anchor(){ return &id; }
