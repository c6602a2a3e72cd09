#include <cstdio>
#include "Box.h"
namespace lib { int run() { return Box<int>{0}.get() + blockSize; } }
int main() { printf("%d\n", lib::run()); }
