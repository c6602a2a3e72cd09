#include "total.h"
#include <cstdio>
int main() { std::printf("%d\n", total(3, 4)); }

