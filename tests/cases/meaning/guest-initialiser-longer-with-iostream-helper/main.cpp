#include <cstdio>
#include "codec.h"
extern int value; int other();
int main() { std::printf("%d\n", (next<int>(), next<long>(), other(), value)); }
