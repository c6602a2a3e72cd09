#include <cstdio>
#include "B.h"
struct Dog : Plug<Dog> { Dog() {} };
int main() { puts("main"); }
