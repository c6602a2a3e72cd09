#include "arena.h"
int other() { Arena a; return a.take(3); }
