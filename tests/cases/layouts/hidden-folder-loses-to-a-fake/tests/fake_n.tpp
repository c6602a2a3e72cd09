template<class T> int N<T>::g(){return -99;}
