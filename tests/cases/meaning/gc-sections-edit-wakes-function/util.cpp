#include "Box.h"
int small() { return Box<int>().get(); }
int large() { return Box<long>().get() + 1; }
