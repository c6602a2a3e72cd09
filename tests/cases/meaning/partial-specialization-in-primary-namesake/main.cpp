#include <cstdio>
#include "box.h"
#include "real.h"
#include "box_ptr.h"
int main() { std::printf("%d\n", Box<double*>().f(1.5)); }
