#include <cstdio>
#include "box.h"
int main() { std::printf("%d %d\n", Box<int>().get(), (int)sizeof(probe2((int*)0))); }
