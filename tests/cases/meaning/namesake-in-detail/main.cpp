#include "box.h"
int b();int main(){  printf("%d\n", (int)(Name<long>::id()*10+b())); }
