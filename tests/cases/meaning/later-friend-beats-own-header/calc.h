#pragma once
inline int pick(int) { return 1; }
using Index = unsigned; template <class T> int calc(const T&, Index);
