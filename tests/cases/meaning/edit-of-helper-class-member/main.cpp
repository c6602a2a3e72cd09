#include <cstdio>
#include "Box.h"
int main() { printf("%d %d\n", Box<int>{1}.get(), kind(1)); }
