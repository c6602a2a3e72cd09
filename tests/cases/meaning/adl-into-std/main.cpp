#include <cstdio>
#include "Box.h"
int add(int a, int b) { return a + b; }
int main() { printf("%d %d\n", Box<int>{3}.get(), apply(add, std::make_pair(1, 2))); }
