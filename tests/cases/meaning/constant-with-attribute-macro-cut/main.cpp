#include <cstdio>
#include "Box.h"

struct Cfg { int n = 1; };
#define ALIGNED(n) __attribute__((aligned(n)))
#define CACHE_LINE 64
const Cfg mine ALIGNED(CACHE_LINE) {7};
struct P { static int n() { return mine.n; } };
int main() { std::printf("%d\n", Box<P>{}.get()); }
