#include "vec.h"
#include <cstdio>
int main() { std::printf("%g\n", Vec<double>{-1.5, 2.25}.taxicab()); }
