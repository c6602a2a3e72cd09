#include <cstdio>
#include "box.h"
#include "own.h"
template <class T> int own(T) { return 7; }
template int own(int);
static int hello = std::puts("lib");
int lib() { return get([]{}) + get(1); }
