#include "codec.h"
int raw(); extern int table[4];
int value = enabled<long> ? raw() : 0;
int other() { return next<char>(); }
