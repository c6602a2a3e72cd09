template<class T> int put(T x){ return encode(x); }
inline int put(const char*){ return 7; }
