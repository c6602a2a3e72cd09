#include "Box.h"
#include <cstdio>
int main(){const char* p=none(); printf("%d\n",Box<int>().unset(p));}
