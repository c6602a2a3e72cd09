#pragma once
inline int pick(int) { return 1; }
#include <ostream>
template <class T> struct Vec { T x; }; template <class T> std::ostream& operator<<(std::ostream&, const Vec<T>&);
