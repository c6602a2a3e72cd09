#include "box.h"
#include <cstdio>
int a() { return Box<int>().get() + Box<long>().get(); }
