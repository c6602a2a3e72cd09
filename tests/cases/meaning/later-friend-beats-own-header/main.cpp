#include <cstdio>
#include "calc.h"
//@ calc.tpp
#include "key.h"
int main() { std::printf("%d\n", (int)(calc(Key{}, 2))); }
