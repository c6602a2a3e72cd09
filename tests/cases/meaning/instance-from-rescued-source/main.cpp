#include <cstdio>
#include "Box.h"
int a();
int main() { printf("%d %d\n", Box<int>{1}.get(), kind(a())); }
