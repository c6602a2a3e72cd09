#include "box.h"
int default_level=4;
int main(){ printf("%d\n", get<int>()); }
