#include "box.h"
int early=Box<int>().get();
