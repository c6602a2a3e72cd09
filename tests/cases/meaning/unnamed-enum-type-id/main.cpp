#include <cstdio>

#include "box.h"
int main(){std::printf("%d\n",isColour<int>(idOf(Green)));}
