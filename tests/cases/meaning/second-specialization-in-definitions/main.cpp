#include <cstdio>
#include "Name.h"
int main(){ printf("%s %d\n",name<bool>(),id(1)); }
