static const char name[]="first";
template<class T> const char* first(T){return name;}
