#include <cstdio>
#include "B.h"
double other() { volatile double a = 0.1; return ma<double>(a, 10, -1); }
