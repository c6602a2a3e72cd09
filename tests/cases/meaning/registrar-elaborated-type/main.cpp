#include "plugin.h"
#include <cstdio>
int& count() { static int n; return n; }
struct Dog : Plugin<Dog> {};
int main() { Dog d; std::printf("%d\n", count()); }
