#include "Box.h"
#include <cstdio>
int main(){const char* p=kDefault.name; printf("%d\n",Box<int>().unset(p));}
