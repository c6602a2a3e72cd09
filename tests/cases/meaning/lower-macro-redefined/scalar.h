#pragma once
#define EPS 0.5
template <class T> struct Scalar { T v; T twice() const; };
