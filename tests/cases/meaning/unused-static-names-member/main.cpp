#include <cstdio>
#include "box.h"
int plug();
inline int call() { return plug(); }
static int (*hook)() = call;
int main() { std::printf("%d\n", Box<int>().get()); }
