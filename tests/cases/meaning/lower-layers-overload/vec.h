#ifndef VEC_H
#define VEC_H
#include "scalar.h"
template <class T> struct Vec { T x, y; T taxicab() const; };
#endif
