#include "box.h"
#include <cstdio>
#if __has_include("local.h")
#include "local.h"
#endif
int main() { std::printf("%d %d\n", LIMIT, Box<int>().get()); }
