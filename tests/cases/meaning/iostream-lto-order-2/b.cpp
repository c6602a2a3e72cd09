#include "box.h"
static int early=Box<int>().get(); int b(){ return early; }
