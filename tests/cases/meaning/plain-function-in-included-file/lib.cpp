#include "Box.h"
#include "api.inc"
int three() { return Box<int>{3}.get(); }
