#include <cstdio>
#include "reg.h"
int count;
struct Dog { Dog() { (void)&Reg<Dog>::id; } };
int main() { Dog d; std::printf("%d %d\n", count, Reg<int>::get()); }
