#pragma once
inline const char* describe(double) { return "double"; }
template <class T> const char* show(T v);
