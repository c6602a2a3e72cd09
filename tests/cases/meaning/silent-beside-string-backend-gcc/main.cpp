#include <cstdio>
#include "Traits.h"
Traits<long>::type backend;
Slow::Slow() { std::puts("slow"); }
Fast::Fast() { std::puts("fast"); }
int main() {}
