#include "box.h"
#include <cstdio>
int main() { std::printf("%d\n", sum(1.f)); }
