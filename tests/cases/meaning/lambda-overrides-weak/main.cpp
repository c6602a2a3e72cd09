#include <cstdio>
#include "box.h"
int main() { std::printf("%d %d\n", get([]{}), hook()); }
