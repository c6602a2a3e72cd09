#include <cstdio>
static int banner = std::puts("lists ready");
template <class F> void visit(const List& l, F f) { f(l.a); }
