#pragma once
inline int kind(long) { return 1; }
#include <vector>
template <class T> struct Codec;
template <class T> struct Codec<T*> { static int id(); };
