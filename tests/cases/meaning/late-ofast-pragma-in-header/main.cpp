#include <cstdio>
#include "n.h"
#include "fast.h"
volatile double z = 0;
int main() { std::printf("%d\n", nan(z / z)); }
