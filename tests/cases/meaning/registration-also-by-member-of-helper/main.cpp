#include <cstdio>
#include "registry.h"
int count;
int main() { std::printf("%d\n", (Plugin<Dog>(), count)); }
