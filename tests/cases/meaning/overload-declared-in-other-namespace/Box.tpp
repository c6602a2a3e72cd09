inline const char* kind(double){return "double";}
template<class T> T id(T v){return v;}
