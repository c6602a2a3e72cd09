#include "Box.h"
#include <cstdio>
void f() { PACK }
struct Pt { char c; int x; };
int main() { std::printf("%d\n", run(Pt{})); }
