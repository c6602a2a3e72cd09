#include "box.h"
struct A{};
static int hook(A){ return 1; }
int main(){ printf("%d\n", use(A()) + call(A())); }
