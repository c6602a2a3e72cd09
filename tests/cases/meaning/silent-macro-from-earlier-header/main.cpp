#include "macros.h"
#include "box.h"
int main(){  printf("%d\n", (int)(Width<long>::value)); }
