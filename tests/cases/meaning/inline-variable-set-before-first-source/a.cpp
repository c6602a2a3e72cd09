#include "Box.h"
int early = scaled(4);
