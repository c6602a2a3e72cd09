#include <cstdio>
#include "box.h"
int main() { std::printf("%d\n", get(1)); }
