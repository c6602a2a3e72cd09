#include "arena.h"
#include <cstdio>
int other();
int main() { Arena a; std::printf("%d %d\n", a.place<long>(), other()); }
