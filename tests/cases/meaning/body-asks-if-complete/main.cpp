#include <cstdio>
#include "box.h"
struct Point { int x; };
int main() { std::printf("%d %d\n", Box<int>().get(), (int)IsComplete<Point>::value); }
