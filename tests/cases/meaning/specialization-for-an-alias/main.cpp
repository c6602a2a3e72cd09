#include <cstdio>
#include "Name.h"
int main(){ printf("%s %d\n",Name<unsigned char>::text(),id(1)); }
