#include "box.h"
int bits(){return Width<long>::value;}
int main(){  printf("%d\n", (int)(bits())); }
