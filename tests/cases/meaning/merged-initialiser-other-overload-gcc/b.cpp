#include "wl.h"
#include "n.h"
int b() { return Box<unsigned>::next(); }
