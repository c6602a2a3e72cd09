#include "box.h"
#include <cstdio>
int main(){ Box b = 5; printf("%d\n", b.v); }
