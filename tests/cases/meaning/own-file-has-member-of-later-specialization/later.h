#pragma once
inline int kind(int) { return 2; }
template <class T> struct Codec<T*> { static int id(); };
