#include "Box.h"
long other() { return 0; }
