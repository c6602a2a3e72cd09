#include <cstdio>
#include <cstdlib>
#include "gauge.h"

#include "sorter.h"
int count = 3;
int main() { std::printf("%d %g %g\n", larger(count, 2), magnitude(-1.5), (double)abs(-2.5)); }

