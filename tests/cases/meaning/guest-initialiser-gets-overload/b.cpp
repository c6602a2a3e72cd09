#include "n.h"
int w = weight(1u);
int b() { return next<long>() + w; }
