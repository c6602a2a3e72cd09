#undef SEPARATOR
#define SEPARATOR ";"
template <class T> struct Row { T a; };
template <class T> std::ostream& operator<<(std::ostream& o, const Row<T>& r) { return o << r.a << SEPARATOR; }
