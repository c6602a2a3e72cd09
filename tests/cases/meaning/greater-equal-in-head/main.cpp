#include "box.h"
int main(){ printf("%d %d\n", (int)(wide(1)), (int)(d(1.5))); }
