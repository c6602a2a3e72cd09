#pragma once
inline int weight(int) { return 1; }
template <class T> int show(T, int);
