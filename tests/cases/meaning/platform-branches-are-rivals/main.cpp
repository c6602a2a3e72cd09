#include <cstdio>
#include "timer.h"
int main() { std::printf("%d\n", Timer<int>().tick()); }
