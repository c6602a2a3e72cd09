#pragma once
#include <iosfwd>
inline int weight(double) { return 2; }
template <class T> struct Vec {};
template <class T> std::ostream& operator<<(std::ostream&, const Vec<T>&);
