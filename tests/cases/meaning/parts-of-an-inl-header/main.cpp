#include "box.h"
#include <cstdio>
int main() { std::printf("%d %d\n", sum(1), sum(1.f)); }
