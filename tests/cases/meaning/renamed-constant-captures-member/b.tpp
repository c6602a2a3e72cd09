static const int capacity=8;
template<class T> int B<T>::initial(){ return ::capacity; }
template<class T> int B<T>::get(){ return capacity; }
