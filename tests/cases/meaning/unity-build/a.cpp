#include "Box.h"
int first() { return Box<int>{3}.get(); }
