#include <cstdio>
#include "vec.h"
#include "ratio.h"
int main() { num::Ratio<int> r{2}; std::printf("%d\n", int((r + r).n)); }
