#include <cstdio>
#include "log.h"
#include "vec.h"
int main() { std::printf("%d\n", (Log() << 1.5).n); }
