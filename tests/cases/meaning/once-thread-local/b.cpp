#include "box.h"
int b(){ return next<long>(); }
