#undef twice
template<class T> T id(T v){return v;}
