template<class T> int Box<T>::put(long n){return v+n;}
