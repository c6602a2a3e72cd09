#include <cstdio>
#include "Box.h"
#include "util.h"
#include <stdlib.h>

int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(10 * gap(1, 2.5))); }
