#include "box.h"
int main(){ printf("%d\n", LongName::id()); }
