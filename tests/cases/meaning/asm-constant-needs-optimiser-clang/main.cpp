#include <cstdio>
#include "B.h"
int main() { printf("%d\n", call(1)); }
