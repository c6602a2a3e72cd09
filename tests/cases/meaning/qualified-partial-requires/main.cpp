#include "box.h"
int main(){  printf("%d\n", (int)(lib::Name<long>::id())); }
