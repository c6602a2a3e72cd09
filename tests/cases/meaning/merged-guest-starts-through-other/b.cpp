#include "box.h"
int relay();
int b() { return next<long>(); }
int first = relay();
