#include "box.h"
int b() { return is_none(1L, none); }
