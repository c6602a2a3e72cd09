#include <cstdio>
#include "mat.h"
#include "vec.h"
//@ ops.tpp
int main() { std::printf("%d\n", (int)(Vec<int>{} * Vec<int>{})); }
