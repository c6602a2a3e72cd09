#include <cstdio>
#include "Box.h"

#include "util.h"
#include <math.h>
int main() { std::printf("%d\n", Box<int>{1}.get() * 100 + tenths(-2.5)); }
