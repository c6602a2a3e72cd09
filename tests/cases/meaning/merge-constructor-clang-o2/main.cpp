#include "pool.h"
#include <cstdio>
int other();
int main() { Slot<int> s; std::printf("%d %d\n", s.id, other()); }
