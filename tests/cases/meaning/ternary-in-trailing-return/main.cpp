#include "box.h"
int main(){ printf("%d %d\n", (int)(Buf<3>().get().n), (int)(d(1.5))); }
