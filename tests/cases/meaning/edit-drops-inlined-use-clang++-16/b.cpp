#include "box.h"
int b(){ Box<int> x; return x.get()*10+d(0); }
