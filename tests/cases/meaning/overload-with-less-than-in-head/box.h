#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
#include <type_traits>
template<int Size> struct Vec{};
inline int kind(...){return 1;}

