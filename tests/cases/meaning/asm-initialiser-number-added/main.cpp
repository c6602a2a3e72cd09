#include "box.h"
int base(){return 2;}
int g=base()+Tr<long>::extra;
int main(){  printf("%d\n", (int)(g)); }
