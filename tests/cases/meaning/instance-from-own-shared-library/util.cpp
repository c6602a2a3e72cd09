#include <cstdio>
#include "Box.h"
int util() { return Box<int>{1}.get(); }
