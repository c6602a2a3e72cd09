#include "limits.h"
#include <array>
template <class T> T total(T a, T b) { std::array<T, Limits<T>::lanes> v{a, b}; return v[0] + v[1] + v.size(); }
