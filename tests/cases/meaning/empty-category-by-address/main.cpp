#include "box.h"
#include <cstdio>
int main() { std::printf("%d\n", fail(1) == timeout.id()); }
