#include "box.h"
struct Dog: Plugin<Dog>{ Dog(){} };
int main(){ printf("main\n"); }
