#include "Math.h"
extern "C" int printf(const char*, ...);
int other();
int main() { printf("%d %d\n", scale(1), other()); }
