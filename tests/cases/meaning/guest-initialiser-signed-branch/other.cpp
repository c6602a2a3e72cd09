#include <cstdio>
#include "box.h"
//@ box.tpp
int v = -1, w = 3, a = 1, b = 2;
int r = Tr<char>::type(v) < w ? a : b;
int other() { return r + Box<long>().get(1); }
