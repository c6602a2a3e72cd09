#include <cstdio>
#include "Box.h"

struct Cfg { int n = 1; };
const Cfg (depth){7};
struct P { static int n() { return depth.n; } };
int main() { std::printf("%d\n", Box<P>{}.get()); }
