#include <cstdio>
#include "Box.h"
int main() { printf("%d %s\n", Box<int>{1}.get(), name<int>()); }
