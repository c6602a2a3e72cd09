#include "box.h"
int main(){ printf("%d\n", (int)(d(1.5))); }
