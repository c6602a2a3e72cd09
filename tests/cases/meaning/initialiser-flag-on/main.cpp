#include "box.h"
int n; int g=(Tr<long>::traced ? trace() : void(), 0);
int main(){  printf("%d\n", (int)(n)); }
