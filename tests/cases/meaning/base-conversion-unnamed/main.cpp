#include <cstdio>
#include "Box.h"
int main() { printf("%d %s\n", Box<int>{3}.get(), what(current())); }
