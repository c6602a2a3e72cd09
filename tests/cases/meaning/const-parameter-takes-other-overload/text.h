#pragma once
inline double magnitude(int x) { return x < 0 ? -x : x; }
template <class T> double distance(const T* a, const T* b);
