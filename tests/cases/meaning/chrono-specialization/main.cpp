#include <cstdio>
#include "Box.h"
int main() { printf("%d %d\n", Box<int>{3}.get(), std::chrono::duration<Ticks>::max().count().n); }
