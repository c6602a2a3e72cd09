#include <cstdio>
#include "Ids.h"
int third();
int main() { int a = new_id<int>(); int b = third(); std::printf("%d %d\n", a, b); }
