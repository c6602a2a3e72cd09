#include <cstdio>
#include "Box.h"
int sum() { Row r{{1,2,3}}; int s = 0; for (int x : r) s += x; return s; }
int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(sum())); }
