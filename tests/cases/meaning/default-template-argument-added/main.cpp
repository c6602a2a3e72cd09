#include <cstdio>
#include "Box.h"
int main() { printf("%d %g\n", Box<int>{1}.get(), half(5)); }
