#include "Box.h"
int x() { return Box<int>().get(); }
