inline int one(){return 1;}
template <class T> Same<T> Box<T>::n = 3;
