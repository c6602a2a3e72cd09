static const int kScale = 3;
template <class T> int Store<T>::put(T v){ return v * kScale; }
