#include "arena.h"
int other(){ Arena a; return a.take(2)*100+pick(1.5); }
