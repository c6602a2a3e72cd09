#include <cstdio>
#include "codec.h"
int value = raw() * Scale<long>::by;
int other() { return next<char>(); }
