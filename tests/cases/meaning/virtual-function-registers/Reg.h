int enrol(int);
template<class T> struct Auto{ virtual const void* anchor(); static inline int id=enrol(sizeof(T)); };
