#include <cstdio>
#include "../box.h"
static int hello = std::printf("%d %d\n", Box<int>().get(), kind(1L));
