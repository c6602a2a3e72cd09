#include "box.h"
int enrol(int n){printf("reg %d\n",n);return 0;}
namespace { struct Dog{ Dog(){ (void)&Reg<Dog>::e; } }; }
int main(){ Dog d; }
