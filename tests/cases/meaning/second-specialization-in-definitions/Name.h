template<class T> const char* name(){return "other";}
template<> inline const char* name<int>(){return "int";}
template<class T> T id(T);
