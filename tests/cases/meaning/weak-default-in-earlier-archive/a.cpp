#include "box.h"
int a(){ return Box<int>().get(); }
