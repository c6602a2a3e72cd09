#include <cstdio>
#include "Box.h"
struct Point { int x; };
static int where(Point);
int first() {
  return 1;
}
int where(Point) { return __LINE__; }
int main() { std::printf("%d %d\n", first(), locate(Point())); }
