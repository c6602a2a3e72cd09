#include "box.h"
__attribute__((section(".ramfunc"))) int f(){return Width<long>::value;}
int main(){  printf("%d\n", (int)(f())); }
