#include "box.h"
int enrol(int n){printf("reg %d\n",n);return 0;}
struct Dog: Plugin<Dog>{ Dog(){} char c[3]; };
int main(){printf("end\n");}
