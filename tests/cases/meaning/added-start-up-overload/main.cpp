#include <cstdio>
#include "Box.h"
int start = level(1);
int main() { printf("%d %d\n", Box<int>{1}.get(), start); }
