#include <cstdio>
#include "pair.h"
int main() { std::printf("%d\n", int(Pair<int, char>{1, 2}.hash() % 100)); }
