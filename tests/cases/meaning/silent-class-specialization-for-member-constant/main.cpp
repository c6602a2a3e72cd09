#include "box.h"
int main(){ printf("%d\n", Buf<4>::id()); }
