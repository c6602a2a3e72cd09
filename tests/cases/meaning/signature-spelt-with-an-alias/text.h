#pragma once
inline int weight(int) { return 1; }
using Width = unsigned;
template <class T> int show(T, Width);
