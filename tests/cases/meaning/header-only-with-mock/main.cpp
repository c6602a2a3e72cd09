#include "box.h"
int main(){ printf("%d\n", (int)(Box<int>().get())); }
