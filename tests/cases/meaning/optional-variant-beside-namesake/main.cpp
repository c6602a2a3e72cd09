#include <cstdio>
#include "sort.h"

int main() { std::printf("%d\n", algorithm(1)); }
