#include <cstdio>
#include "Ids.h"
#include "trace.h"
int other();
int main() { int a = new_id<int>(); int b = other(); std::printf("%d %d %d\n", a, b, trace(1.0)); }
