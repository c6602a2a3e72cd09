#pragma once
#include <cstdio>

template <class T> struct Scalar { T v; T twice() const; };
// #include "scalar.tpp"
