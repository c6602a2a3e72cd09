#pragma once
inline int pick(double) { return 2; }
template <class T> struct Vec { template <class U> friend int operator*(const Vec<U>&, const Vec<U>&); };
