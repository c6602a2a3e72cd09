#include <cstdio>
#include "box.h"
#include "real.h"
#include "box_io.h"
int main() { std::printf("%d\n", show(1.5)); }
