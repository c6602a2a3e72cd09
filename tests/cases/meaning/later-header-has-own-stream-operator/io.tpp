#include "vec.h"
#ifndef SEPARATOR
#define SEPARATOR ", "
#endif
template <class T> std::ostream& operator<<(std::ostream& o, const Vec<T>& v) { return o << v.x << SEPARATOR << v.y; }
