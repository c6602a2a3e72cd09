#include "box.h"
int b() { Vec<int> v; v.push(1); return v.n; }
