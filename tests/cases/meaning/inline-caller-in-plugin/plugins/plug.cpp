#include "arena.h"
int reserve();

extern "C" int run() { return Arena().make<int>() + reserve(); }
