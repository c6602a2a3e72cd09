#include <cstdio>
#include "Registry.h"
bool enrol(const char* n) { return std::puts(n); }
int main() { (void)&Registry<Dog>::entry; std::puts("end"); }
