#pragma once
#include "scalar.h"
inline float scale(float x){ return x*2; }
template <class T> struct Vec { T x; T norm() const; };
