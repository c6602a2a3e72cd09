#include <cstdio>
#include "box.h"
//@ box.tpp
namespace m {
int v = -1, w = 3, a = 1, b = 2;
int r = Tr<char>::type(v) < w ? a : b;
}
int other();
int main() { std::printf("%d\n", (int)(10 * m::r + Box<int>().get(1) + other())); }
