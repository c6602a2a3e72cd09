#include <cstdio>
#include "B.h"
double other();
int main() { volatile float a = 2; printf("%g %g\n", ma<float>(a, a, a), other()); }
