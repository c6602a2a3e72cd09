#include <cstdio>
#include "Traits.h"
static int a = note(0, 0);
static bool b = Traits<long>::traced && note(7, 7);
int note(int a, int b) { return std::printf("%d %d\n", a, b); }
int main() { std::puts("end"); }
