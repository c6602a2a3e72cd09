#include "box.h"
int twice(int n){return 2*n;}
int main(){  printf("%d\n", (int)(Val<long>::v)); }
