#include "box.h"
int b(){return 2;}
