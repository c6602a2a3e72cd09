#include "Box.h"
int other(){ return Box<int>().get(); }
