#pragma once
inline int weight(double) { return 2; }
template <class T> int show(T, const char*);
