#include <cstdio>
#include "Box.h"
int first();
int main() { printf("%d %d\n", first(), Width<long>::value + Box<int>{0}.get()); }
