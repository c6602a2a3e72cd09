#include "box.h"
namespace { struct B { virtual int id(){ return 1; } }; struct D : B { int id() override { return 2; } }; }
struct Slot { B* impl; using Impl=D; };
int main(){ Slot s; install(s); printf("%d\n", s.impl->id()); }
