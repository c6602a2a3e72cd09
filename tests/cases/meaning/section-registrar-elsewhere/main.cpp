#include <cstdio>
#include "Name.h"
struct Dog : Plugin<Dog> { Dog() {} };
int main() {
    std::puts("main");
}
