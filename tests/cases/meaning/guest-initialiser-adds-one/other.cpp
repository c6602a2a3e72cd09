#include <cstdio>
#include "codec.h"
int raw();
int value = raw() ^ Base<long>::first;
int other() { return next<char>(); }
