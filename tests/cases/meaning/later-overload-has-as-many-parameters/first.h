#pragma once
inline int kind(long) { return 1; }
#include <cstddef>
template <class T> int show(T, std::size_t);
