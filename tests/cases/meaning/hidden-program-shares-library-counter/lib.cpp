#include "Box.h"
int lib() { return run(1); }
