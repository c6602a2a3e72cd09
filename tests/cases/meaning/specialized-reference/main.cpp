#include "box.h"
int main(){ printf("%d\n", (int)(Cfg<long>::r)); }
