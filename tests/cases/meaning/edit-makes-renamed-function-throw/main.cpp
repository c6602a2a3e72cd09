#include <cstdio>
#include "Box.h"
void fail() { throw 9; }
void unused() { try { fail(); } catch (int) {} }
int step() { return 1; }
int main() { printf("%d\n", run<int>()); }
