#include "box.h"
#include <cstdio>
namespace n { int k(); }
__attribute__((target("default"))) int n::k(){ return 1; }
namespace n { __attribute__((target("sse4.2"))) int k(){ return 2; } }
struct A{ int go(){ return n::k(); } };
int main(){ printf("%d\n", run(A{})); }
