#define WIDE
#include "box.h"
int lib() { return Box<int>().size(); }
