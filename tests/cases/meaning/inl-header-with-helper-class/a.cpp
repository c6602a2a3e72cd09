#include "box.h"
#include <cstdio>
int a() { return Box<long>().get(); }
