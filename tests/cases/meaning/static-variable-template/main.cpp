#include "box.h"
#include <cstdio>
void fill();
int main() { fill(); std::printf("%d\n", Pool<int>::count()); }
