#pragma once
#include <cmath>
inline double root(float x) { return sqrt(x); }
