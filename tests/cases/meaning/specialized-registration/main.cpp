#include "box.h"
struct Dog{ Dog(){ (void)&Reg<Dog>::done; } };
int main(){ Dog d; printf("main\n"); }
