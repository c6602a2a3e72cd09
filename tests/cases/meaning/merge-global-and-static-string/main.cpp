#include <cstdio>
#include "t.h"
int other();
std::string mine = "m";
int main() { std::printf("%d\n", Tag<int>::size() + other()); }
