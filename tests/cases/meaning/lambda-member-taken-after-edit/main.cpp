#include <cstdio>
#include "box.h"
int lib();
int main() { std::printf("%d\n", get(1)); }
