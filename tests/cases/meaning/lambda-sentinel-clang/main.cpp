#include <cstdio>
#include "Box.h"
int twice(int n){ return [=]{ return 2*n; }(); }
constexpr void (*ignore)() = []{};
struct Policy { static auto fallback(){ return ignore; } };
int main(){ Box<Policy> b; b.reset(); printf("%d\n", b.handler == ignore); }
