#include "box.h"
#include <cstdio>
int a();
int main() { int x = a(); int y = Box<int>().get(); std::printf("%d %d\n", x, y); }
