#include "arena.h"
#include <cstdio>
int other();
int main(){ Arena a; int r = a.take(1)+other(); std::printf("%d %d\n", r, a.size<int>()+pick(0.5)); }
