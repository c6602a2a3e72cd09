#pragma once
inline int kind(long) { return 1; }
template <class T> int show(T*, char);
