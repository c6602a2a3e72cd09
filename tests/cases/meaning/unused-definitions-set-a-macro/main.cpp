#include <cstdio>
#include "Unused.h"
#include "Box.h"
int note() { return 1; }
int main() { std::printf("%d\n", Box<int>().get()); }
