#include "arena.h"

int reserve() { return Arena().take(3) + Arena().take(1, 4); }
