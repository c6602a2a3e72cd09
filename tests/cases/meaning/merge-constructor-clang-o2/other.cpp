#include "pool.h"
int other() { Slot<long> s; return s.id; }
