#include <cstdio>
#include "box.h"
long hash_value(const Point&);
int main() { std::printf("%d %d\n", Box<int>().get(), (int)CanHash<Point>::value); }
