#include <cstdio>
#include <algorithm>
#include "Cost.h"
int main() { Item<int> a[2] = {}; std::reverse(a, a + 2); printf("%d\n", total); }
