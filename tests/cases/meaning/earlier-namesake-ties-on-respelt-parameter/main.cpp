#include <cstdio>
#include "early.h"
#include "own.h"
int main() { std::printf("%d\n", show(1, 2)); }
