#include "box.h"
int b(){ return K<int>::k*10+d(0); }
