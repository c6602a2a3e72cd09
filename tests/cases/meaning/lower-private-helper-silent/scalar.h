#pragma once
template <class T> struct Scalar { T v; T twice() const; };
int calls();
