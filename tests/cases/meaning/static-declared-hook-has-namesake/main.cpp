#include "Box.h"
#include <cstdio>
struct Pt { int x; };
static int hook(Pt);
int hook(Pt) { return 1; }
int main() { std::printf("%d\n", run(Pt{})); }
