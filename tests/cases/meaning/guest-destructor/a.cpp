#include "box.h"
#include <cstdio>
#include <memory>
struct B { virtual ~B() {} };
struct D : B { ~D() { std::printf("flush %d\n", Box<long>().get()); } };
static std::unique_ptr<B> sink;
void a() { sink.reset(new D); }
