template<> inline const char* name<bool>(){return "bool";}
template<class T> T id(T v){return v;}
