#include <cstdio>
#include "Box.h"
struct Dog : Plugin<Dog> { Dog() {} };
int main() { printf("%d\n", count); }
