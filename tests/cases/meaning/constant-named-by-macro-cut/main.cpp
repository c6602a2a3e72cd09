#include <cstdio>
#include "Box.h"

struct Cfg { int n = 1; };
#define OPTION(n) option_##n
const Cfg OPTION(depth){7};
struct P { static int n() { return option_depth.n; } };
int main() { std::printf("%d\n", Box<P>{}.get()); }
