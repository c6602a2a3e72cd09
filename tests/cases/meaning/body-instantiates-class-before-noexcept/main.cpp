#include <cstdio>
#include "box.h"
#include "clear.h"
int main() { std::printf("%d %d\n", Box<int>().get(), int(Buffer<Point>::size)); }
