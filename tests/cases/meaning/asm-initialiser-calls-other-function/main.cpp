#include "box.h"
int g=pick(Tr<long>::tag());
int main(){  printf("%d\n", (int)(g)); }
