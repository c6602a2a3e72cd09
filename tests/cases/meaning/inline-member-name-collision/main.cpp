#include <cstdio>
#include "Box.h"
static int id = 40;
int nextId() { return ++id; }
int main() { printf("%d\n", Box<int>{0}.get()); }
