#include "box.h"
static int größe(){return Width<long>::value;}
int main(){  printf("%d\n", (int)(größe())); }
