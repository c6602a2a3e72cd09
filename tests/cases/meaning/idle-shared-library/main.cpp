#include "box.h"
int b(); int c(); int main(){ printf("%d %d\n", b(), c()); }
