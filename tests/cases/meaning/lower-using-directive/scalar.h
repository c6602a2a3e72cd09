#pragma once
#include <cstdlib>
template <class T> struct Scalar { T v; T twice() const; };
