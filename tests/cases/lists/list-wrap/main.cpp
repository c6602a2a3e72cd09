#include <cstdio>
#include "box.h"
int level() { return 1; }
int main() { std::printf("%d\n", Box<int>().get()); }
