#include "box.h"
#include <cstdio>
int work() { return Box<int>().get(); }
