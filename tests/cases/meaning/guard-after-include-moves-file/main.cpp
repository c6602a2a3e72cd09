#include "a.h"
#include "b.h"
int main(){ printf("%d %d\n", (int)(show(1)), (int)(bee(1))); }
