#include "Box.h"
extern "C" int sensor() { return 1; }
int both() { return twice<int>(); }
