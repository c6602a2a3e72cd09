#include <cstdio>
#include "Box.h"
static int calls;
int next() {
#ifdef TRACE
 puts("next");
#endif
 return ++calls;
}
struct Job { int go() { return next(); } };
int main() { next(); next(); printf("%d\n", run(Job{})); }
