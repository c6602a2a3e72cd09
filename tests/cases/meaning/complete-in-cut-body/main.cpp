#include <cstdio>
#include "Box.h"
struct Node;
void run() { printf("%d %s\n", Box<Node>::inlined, Box<Node>().where()); }
struct Node { int x; };
int main() { run(); }
