#include "Box.h"
int early=Box<int>::get();
