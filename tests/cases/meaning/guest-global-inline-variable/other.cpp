#include "codec.h"
int raw(); extern int table[4];
inline int limit = raw() + Width<long>::value;
int value = limit;
int other() { return next<char>(); }
