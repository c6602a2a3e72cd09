#include <cstdio>
#include "registry.h"
static int add(){return 0;}
struct Dog{Dog(){(void)&Registry<Dog>::entry;}};
int main(){Dog d;printf("%d\n",total()+add());}
