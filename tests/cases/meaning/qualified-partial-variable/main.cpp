#include "box.h"
int main(){  printf("%d\n", (int)(lib::width<int*>)); }
