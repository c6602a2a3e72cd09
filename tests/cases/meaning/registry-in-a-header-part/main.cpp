#include "reg.h"
#include <cstdio>
int& count() { static int n; return n; }
int main() { std::printf("%d\n", count()); }
