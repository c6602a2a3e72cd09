#include "box.h"
#include <cstdio>
int main() { std::printf("%d\n", find(1) == missing); }
