#include <cstdio>
#define POOL_IMPL_FIBERS
#include "pool.h"
int main() { std::printf("%d\n", workers<int>()); }
