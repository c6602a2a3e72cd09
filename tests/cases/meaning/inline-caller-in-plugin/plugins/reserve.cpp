#include "arena.h"

int reserve() { return Arena().take(3); }
