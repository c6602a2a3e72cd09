#include "box.h"
int c(){return 3;}
