#include "twice.h"
extern "C" int run() { return twice(21); }
