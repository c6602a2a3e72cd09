#include "box.h"
int b(){return Box<int>().get();}
