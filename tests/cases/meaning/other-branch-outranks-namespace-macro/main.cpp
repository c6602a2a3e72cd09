#include <cstdio>
#include "sort.h"
int main() { std::printf("%d\n", sort::algorithm(1)); }
