#include "box.h"
int main(){ printf("%d\n", (int)(1)); }
