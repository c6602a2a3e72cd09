#pragma once
#include <type_traits>
extern "C" int printf(const char*,...);
template<class T, std::enable_if_t<sizeof(T) >= 4,int> = 0> int wide(T);
inline int d(int){return 1;}
