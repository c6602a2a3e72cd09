inline int one(){return 1;}
template <class T> Same<Box<T>>& Box<T>::operator=(const Box&) = default;
