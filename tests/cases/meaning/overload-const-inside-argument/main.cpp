#include <cstdio>
#include "Box.h"

int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(kind(View<int>()))); }
