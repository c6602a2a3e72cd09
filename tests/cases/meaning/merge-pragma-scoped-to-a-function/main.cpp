#include <cstdio>
#include "box.h"
long other();
int main() { std::printf("%d\n", int(Box<int>{4}.twice() + other())); }
