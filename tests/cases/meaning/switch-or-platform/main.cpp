#include <cstdio>
#include "pool.h"
int main() { std::printf("%d\n", Pool<int>().workers()); }
