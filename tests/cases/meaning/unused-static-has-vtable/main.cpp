#include <cstdio>
#include "box.h"
int plug();
struct S { virtual int f() { return plug(); } };
static S s;
int main() { std::printf("%d\n", Box<int>().get()); }
