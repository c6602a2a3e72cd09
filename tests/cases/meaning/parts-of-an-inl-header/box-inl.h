#include "detail/generic.h"
#include "detail/floats.h"
