#include <cstdio>
#include "box.h"
int main() { Box<int> b; std::puts("main"); }
