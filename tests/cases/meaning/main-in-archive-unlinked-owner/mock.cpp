#define V 99
#include "box.h"
int mock(){ return Box<int>().get(); }
