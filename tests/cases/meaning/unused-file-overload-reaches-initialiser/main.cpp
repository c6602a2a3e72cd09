#include <cstdio>
#include "codec.h"
int level(long) { return 1; }
int value = level(3);
int main() { std::printf("%d\n", value); }
