#pragma once
inline const char* describe(double) { return "double"; }
template <class A, class B> const char* show(A, B) { return "pair"; }
