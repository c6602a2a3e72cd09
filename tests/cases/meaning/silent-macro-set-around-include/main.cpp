#define WIDE
#include "box.h"
#undef WIDE
int main(){  printf("%d\n", (int)(Width<long>::value)); }
