#pragma once
inline int kind(int) { return 2; }
template <class T> struct Codec<std::vector<T>> { static int id(); };
