#include <cstdio>
#include "n.h"
int b();
int main() { std::printf("%d %d\n", grows(1L), b()); }
