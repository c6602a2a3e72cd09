#include "n.h"
int use(){printf("%s\n",N<bool>().f());return 0;}
