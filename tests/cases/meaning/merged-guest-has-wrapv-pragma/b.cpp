#pragma GCC optimize("wrapv")
#include "n.h"
volatile int m = 2147483647;
int b() { return grows<int>(m); }
