#include <cstdio>
#include "Box.h"
int util();
int main() { printf("%d %d\n", Box<int>{1}.get(), kind(util())); }
