#include "box.h"
int main(){ printf("%d\n", show(1.5)); }
