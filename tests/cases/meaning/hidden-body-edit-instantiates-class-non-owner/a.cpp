#include "Box.h"
int a() { return get(1) + get(1.0); }
