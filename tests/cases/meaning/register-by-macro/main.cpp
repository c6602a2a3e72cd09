#include <cstdio>
#include "Plugin.h"
struct Dog : Plugin<Dog> { Dog() {} };
int main() { printf("%d\n", count); }
