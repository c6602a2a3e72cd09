#include "box.h"
int main(){ printf("%d\n", get<int>()); }
