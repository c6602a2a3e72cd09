#include "Box.h"
#include <cstdio>
int count;
struct Dog{};
int main(){if(false) Box<Dog>().touch(); printf("%d\n",count);}
