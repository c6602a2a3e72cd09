#include <cstdio>
#include "Box.h"
Setup<int> setup;
int main() { printf("%d %d\n", Box<int>{1}.get(), setup.level); }
