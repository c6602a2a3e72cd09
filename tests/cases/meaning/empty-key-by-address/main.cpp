#include "box.h"
#include <cstdio>
int main() { slot(width) = 80; std::printf("%d\n", Box<int>().get()); }
