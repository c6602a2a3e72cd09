#include "box.h"
int main(){ printf("main\n"); }
