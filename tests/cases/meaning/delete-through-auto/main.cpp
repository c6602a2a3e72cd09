#include <cstdio>
#include "Box.h"
int main() { auto* w = makeWidget(); delete w; printf("%d\n", Box<int>{3}.get()); }
