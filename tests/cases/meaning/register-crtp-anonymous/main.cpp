#include "box.h"
int enrol(int n){printf("reg %d\n",n);return 0;}
int main(){}
