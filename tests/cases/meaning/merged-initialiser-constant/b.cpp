#include "box.h"
long kind(B);
int b(){return Val<B>::v;}
