#include "arena.h"

int Arena::take(int size, int align) { return used += size + align; }
