#include "box.h"
int twice(int n){return 2*n;}
int g=twice(Width<long>::value);
int main(){  printf("%d\n", (int)(g)); }
