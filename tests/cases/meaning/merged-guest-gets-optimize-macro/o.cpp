#include <cstdio>
#include "B.h"
int other() { return call(1L); }
