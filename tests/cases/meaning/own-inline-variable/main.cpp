#include <cstdio>
#include "Box.h"
int seed() { return 5; }
int main() { printf("%d %d\n", Box<int>{1}.get(), base); }
