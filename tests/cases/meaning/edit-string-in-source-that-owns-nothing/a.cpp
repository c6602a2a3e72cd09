#include <cstdio>
#include "Box.h"
int a() { return Box<int>{1}.get() + Box<long>{1}.get(); }
