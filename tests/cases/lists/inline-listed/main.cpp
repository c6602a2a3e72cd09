#include "arena.h"
#include <cstdio>
int main(){ Arena a; int r = a.take(3); std::printf("%d %d\n", r, a.size<int>()); }
