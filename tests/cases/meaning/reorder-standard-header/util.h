#pragma once
#include <cstdlib>
inline double gap(double a, double b) { return abs(a - b); }
