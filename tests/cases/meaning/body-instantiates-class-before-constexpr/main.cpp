#include <cstdio>
#include "box.h"
constexpr int width(Point) { return 4; }
int main() { std::printf("%d %d\n", Box<int>().get(), Buffer<Point>::size); }
