#include <cstdio>
#include "Box.h"
int main(){ printf("%d\n",twice(id(3))*10); }
