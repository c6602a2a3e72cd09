#include "box.h"
#include <cstdio>
int main() { verbosity = 5; std::printf("%d\n", Box<int>().get()); }
