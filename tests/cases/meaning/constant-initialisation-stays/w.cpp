#include "Lim.h"
int width=Lim<int>::bits;
