#include "Box.h"
int a() { return run(1); }
