#include <cstdio>
#include "early.h"
#include "own.h"
int main() { std::printf("%d\n", Codec<std::vector<int>>::id()); }
