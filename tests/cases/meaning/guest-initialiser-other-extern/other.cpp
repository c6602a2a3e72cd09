#include "codec.h"
int raw(); extern int table[4];
int value = Limit<long>::of;
int other() { return next<char>(); }
