#include <cstdio>
#include "B.h"
int main() { call(1); printf("%d\n", fast_calls); }
