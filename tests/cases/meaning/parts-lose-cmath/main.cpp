#include "box.h"
#include <cstdio>
int main() { std::printf("%g\n", norm(-2.5)); }
