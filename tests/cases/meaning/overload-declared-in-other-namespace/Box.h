namespace a { const char* kind(double); }
inline const char* kind(long double){return "wide";}
template<class T> T id(T);
