#include "box.h"
#include "box.tpp"
int b() { Vec<int> v; v.grow(); return v.n; }
