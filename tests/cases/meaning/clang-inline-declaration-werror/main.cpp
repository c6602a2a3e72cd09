#include "box.h"
#include <cstdio>
int main() { std::printf("%d\n", Box<int>{3}.get()); }
