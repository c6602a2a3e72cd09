#include <cstdio>
#include "apply.h"
int main() { List<int> l{3}; std::printf("%d\n", apply(l, [](int v) { return v; }) + l.front()); }
