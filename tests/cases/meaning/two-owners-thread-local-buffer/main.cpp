#include "box.h"
int main(){ printf("%d %d\n", width(10), b()); }
