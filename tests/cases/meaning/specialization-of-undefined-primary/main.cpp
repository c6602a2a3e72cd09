#include "box.h"
int main(){  printf("%d\n", (int)(Has<long>::value)); }
