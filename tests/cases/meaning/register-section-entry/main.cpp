#include "Box.h"
struct Dog:Box<Dog>{Dog(){}};
int main(){printf("%d\n",int(__stop_plug-__start_plug));}
