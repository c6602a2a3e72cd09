#include <cstdio>
#include "queue.h"
int b(){ return pop(1)*100+width(2.5); }
