#pragma once
#include <iostream>
template <class T> struct Vec { T x, y; };
template <class T> std::ostream& operator<<(std::ostream&, const Vec<T>&);
