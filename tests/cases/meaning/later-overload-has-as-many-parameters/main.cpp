#include <cstdio>
#include "first.h"
#include "later.h"
int main() { std::printf("%d\n", show(1, 2)); }
