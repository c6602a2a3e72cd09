template<> inline const char* name<bool>(){return "bool";}
template<class T> int dump(const T&){return 1}
