#include "box.h"
struct A { static int names[]; };
int first(){ return Sized<A>::v; }
int A::names[3];
int main(){ printf("%d %d\n", first(), use(A())); }
