#include "box.h"
#include <cstdio>
static int calls;
struct A{ int go(){ return ++calls; } };
int main(){ printf("%d %d\n", run(A{}), VAL); }
