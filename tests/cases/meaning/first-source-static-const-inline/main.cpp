#include <cstdio>
#include "Box.h"
int size = Box<int>().get();
int main(){ printf("%d\n", size); }
