#include "box.h"
int main(){ printf("%d\n", (int)(Name<long>::id())); }
