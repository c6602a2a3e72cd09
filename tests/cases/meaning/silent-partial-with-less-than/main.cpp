#include "box.h"
int main(){  printf("%d\n", (int)(Buf<4>::value)); }
