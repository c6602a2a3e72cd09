#include <cstdio>
#include "Box.h"

#ifndef STEP
#define STEP 5
#endif
int main() { std::printf("%d\n", Box<int>{1}.get() * 100 + STEP); }
