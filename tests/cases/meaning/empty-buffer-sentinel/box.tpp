static const char kEmpty[]="";
template<class T> Str<T>::Str():p(kEmpty){}
template<class T> bool Str<T>::owns()const{return p!=kEmpty;}
template<class T> int Str<T>::a()const{return 0;}
template<class T> int Str<T>::b()const{return 0;}
