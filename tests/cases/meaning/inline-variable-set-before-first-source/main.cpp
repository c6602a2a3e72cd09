#include <cstdio>
#include "Box.h"
extern int early;
int main(){ printf("%d %d %g\n",early,scaled(1),scaled(1.5)); }
