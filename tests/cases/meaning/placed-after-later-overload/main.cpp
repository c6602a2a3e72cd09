#include "a.h"
#include "b.h"
int main(){ printf("%d\n", (int)(show(1))); }
