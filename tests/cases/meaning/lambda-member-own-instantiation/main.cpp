#include <cstdio>
#include "box.h"
#include "own.h"
int main() { std::printf("%d\n", get(1) + own(1)); }
