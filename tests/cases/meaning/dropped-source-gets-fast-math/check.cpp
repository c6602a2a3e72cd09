#include <cstdio>
#include "stats.h"
void check() { double values[] = {1e16, 1, 1, 1, 1}; std::printf("%.0f\n", sum(values, 5)); }
