#include "box.h"
int main(){ printf("%d %d\n", (int)(Box<int>().get()), (int)(RELEASE)); }
