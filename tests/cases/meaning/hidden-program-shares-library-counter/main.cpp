#include "Box.h"
#include <cstdio>
int lib();
int main() { lib(); std::printf("%d\n", run(1)); }
