#include "box.h"
#include <cstdio>
int two(){ extern int k() __asm__("real_k"); return k(); }
int k();
struct A{ int go(){ return k(); } };
int main(){ printf("%d %d\n", run(A{}),two()); }
