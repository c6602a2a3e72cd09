#include <cstdio>
#include "n.h"
int b();
int main() { std::printf("%d %d\n", Box<int>::next(), b()); }
