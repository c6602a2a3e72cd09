#include <cassert>
#include "asserts_on.h"
#include "Box.h"
int main() { int n = 0; assert(++n); printf("%d %d\n", n, get(1)); }
