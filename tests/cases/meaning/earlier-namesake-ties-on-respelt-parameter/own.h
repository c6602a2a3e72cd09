#pragma once
inline int kind(int) { return 2; }
#include <cstddef>
template <class T> int show(T, std::size_t);
