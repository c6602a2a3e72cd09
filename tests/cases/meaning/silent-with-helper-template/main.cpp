#include "box.h"
int main(){ printf("%d\n", Name<long>::id()); }
