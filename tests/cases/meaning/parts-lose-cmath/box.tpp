#include "box.h"
#include <math.h>
#include "box/norms.tpp"
