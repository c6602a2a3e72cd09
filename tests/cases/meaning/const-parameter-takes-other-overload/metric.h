#pragma once
inline double magnitude(double x) { return x < 0 ? -x : x; }
template <class T> double distance(T a, double b);
