template<class T> int put(T){ return Id<T>::value>0; }
inline int put(const char*){ return 7; }
