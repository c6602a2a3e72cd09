#include <cstdio>
#include "Box.h"
int a() { return each([] { return Box<int>{1}.get(); }); }
