int enrol(int);
template<class T> struct Entry{ static inline int id=enrol(sizeof(T)); };
template<class T> int idOf();
