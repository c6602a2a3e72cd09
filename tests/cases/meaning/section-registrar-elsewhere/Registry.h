#pragma once
#include <cstdio>
template <class T> struct Registry { static inline int entry = std::puts("registered"); };
