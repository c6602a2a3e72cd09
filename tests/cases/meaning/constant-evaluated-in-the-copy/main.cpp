#include <cstdio>
#include "box.h"
static int base = 1;
__attribute__((constructor(200))) static void up() { base = 5; }
const int level = base + 1;
int main() { std::printf("%d\n", Box<int>().get()); }
