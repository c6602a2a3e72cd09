#include <cstdio>
#include "project/registry.h"
int enrolled;
struct Dog { Dog() { (void)&Registry<Dog>::entry; } };
int main() { Dog dog; printf("%d\n", enrolled); }
