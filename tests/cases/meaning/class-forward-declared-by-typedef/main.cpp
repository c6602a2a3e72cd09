#include <cstdio>
#include "box.h"
typedef struct Node Node;
int run() { Box<Node> b; return b.f(); }
struct Node { int x; };
int main() { std::printf("%d\n", run()); }
