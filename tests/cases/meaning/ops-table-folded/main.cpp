#include "box.h"
static int calls;
static int next(){ return ++calls; }
const Ops ops = { next };
int main(){ calls=10; int a=use(1); printf("%d %d\n", a, calls); }
