#include "box.h"
#include <cstdio>
int other();
int main() { Box b = 5; std::printf("%d %d\n", b.v, other()); }
