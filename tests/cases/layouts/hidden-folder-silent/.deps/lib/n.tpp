template<class T> int N<T>::g(){return 1;}
template<> inline const char* N<bool>::f(){return "bool";}
