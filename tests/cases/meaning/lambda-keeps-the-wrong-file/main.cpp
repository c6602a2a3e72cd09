#include <cstdio>
#include "List.h"
#include "Tree.h"
int main() { visit(Tree(), [](int x) { std::printf("%d\n", x); }); }
