#include <cstdio>
#include "box.h"
static int hello = std::puts("lib");
int lib() { return get([]{}) + get(1); }
