#include <cstdio>
#include "text.h"
#include "metric.h"
int main() { std::printf("%g\n", distance(1.0, 3.5)); }
