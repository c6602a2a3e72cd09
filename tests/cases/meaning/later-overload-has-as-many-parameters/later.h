#pragma once
inline int kind(int) { return 2; }
template <class T> int show(T*, char);
