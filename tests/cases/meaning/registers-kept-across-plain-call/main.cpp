#include "Sum.h"
extern "C" int printf(const char*, ...);
struct Item { int a, b, c; };
__attribute__((noinline)) auto weight(Item& i) -> int { return step(i.a) * step(i.b) * step(i.c); }
int main() { Item v[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}; printf("%d\n", sum(v, 3)); }
