#include <cstdio>
#include "vec.h"

int main() { std::printf("%d\n", Vec<int>{{1, 2, 3, 4}, 2}.at(3)); }
