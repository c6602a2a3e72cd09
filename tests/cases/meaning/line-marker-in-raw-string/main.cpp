#include <cstdio>
#include "Box.h"

const char* sample = R"(
# 1 "input.h" 1
int x;
)";
int main() { std::printf("%d\n", Box<int>{1}.get()); }
