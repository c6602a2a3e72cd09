#include "box.h"
int main(){ Box<int> b; b.reset(); printf("%d\n", b.slot.cb==ignore); }
