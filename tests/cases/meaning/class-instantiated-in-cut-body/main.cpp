#include <cstdio>
#include "Box.h"
struct Point { int x; };
int run() { static Box<Point> b[8]; b[0].add(); return b[0].count; }
long hash_value(const Point& p) { return p.x; }
int main() { printf("%d\n", run()); }
