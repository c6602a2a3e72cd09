#include <cstdio>
#include "reg.h"
struct Dog { Dog() { (void)&Reg<Dog>::entry; } };
int main() { Dog d; std::printf("%d\n", enrolled); }
