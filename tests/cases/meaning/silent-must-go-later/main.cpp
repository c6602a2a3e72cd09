#include "Box.h"
#include <cstdio>
struct Dog { static constexpr const char* name = "dog"; Dog() { (void)&Reg<Dog>::entry; } };
int main() { Dog d; std::puts("end"); }
