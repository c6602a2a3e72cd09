#include "Box.h"
struct Dog:Box<Dog>{Dog(){}};
int main(){printf("main\n");}
