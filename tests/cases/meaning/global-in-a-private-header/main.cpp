#include <cstdio>
#include "Ids.h"
int other();
int main() { int a = new_id<int>(); int b = other(); std::printf("%d %d\n", a, b); }
