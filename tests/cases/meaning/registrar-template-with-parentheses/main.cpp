#include "Box.h"
#include <cstdio>
int count;
struct Dog: Box<Dog>{ static constexpr const char* name="dog"; Dog(){} };
int main(){printf("%d\n",count);}
