#include "Box.h"
void g(){printf("%s\n",Name<int>::s());}
