#include <cstdio>
#include "Box.h"
#include "util.h"
#include <math.h>

int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(1e9 * root(2))); }
