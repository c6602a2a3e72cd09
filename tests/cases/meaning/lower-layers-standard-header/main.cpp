#include <cstdio>
#include "mat.h"
int main() { std::printf("%d\n", int(Mat<int>{{{{1, 2, 3}}, {{4, 9, 5}}}}.largest())); }
