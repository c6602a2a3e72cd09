#pragma once
inline int pick(int) { return 1; }
template <class T> struct Vec; template <class T> struct Mat {}; template <class U> int operator*(const Mat<U>&, const Mat<U>&);
