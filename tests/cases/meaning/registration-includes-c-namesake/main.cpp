#include <cstdio>
#include "lib/math.h"
int enrolled;
struct Dog { Dog() { (void)&Registry<Dog>::entry; } };
int main() { Dog dog; printf("%d\n", enrolled); }
