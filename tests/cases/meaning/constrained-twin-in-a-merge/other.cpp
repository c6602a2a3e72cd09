#include "box.h"
int other() { Box b = 5L; return b.v; }
