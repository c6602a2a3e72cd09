#include "box.h"
int b(){ return width(100L); }
