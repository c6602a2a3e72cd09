#include <cstdio>
#include "box.h"
int b();
int main() { int x = is_none(1, none); std::printf("%d %d\n", x, b()); }
