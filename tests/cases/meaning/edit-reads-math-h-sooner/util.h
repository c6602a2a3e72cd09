#pragma once
#include <cstdlib>
inline int tenths(double x) { return abs(x) * 10; }
