#include "box.h"
int u(){ return Box<int>().get()*10+d(1.5); }
