#include "box.h"
int main(){ struct Rec { int key; }; printf("%d %d\n", Box<int>().get(), (int)(Slot<sizeof(Rec)>::value)); }
