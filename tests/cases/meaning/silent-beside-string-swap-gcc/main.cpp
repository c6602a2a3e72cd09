#include <cstdio>
#include "Traits.h"
int a = note(Traits<long>::first, Traits<long>::second);
int note(int a, int b) { return std::printf("%d %d\n", a, b); }
int main() { std::puts("end"); }
