#include <cstdio>
#include "codec.h"
int main() { std::printf("%d\n", 3); }
