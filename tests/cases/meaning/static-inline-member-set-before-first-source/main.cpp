#include <cstdio>
#include "Box.h"
extern int early; int seed(){return 7;}
int main(){ printf("%d %d %ld\n",early,Box<int>::get(),Box<long>::get()); }
