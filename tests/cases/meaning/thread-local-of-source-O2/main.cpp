#include <cstdio>
#include "Box.h"
int seed() { static int n; return ++n; }
thread_local int mine = seed();
struct Job { int go() { return mine; } };
int main() { int a = run(Job{}); printf("%d %d %d\n", a, mine, seed()); }
