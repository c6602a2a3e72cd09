#include <cstdio>
#include "id.h"
static int count=2;
int other();
int main(){int a=next_id<int>();int b=other();printf("%d %d %d\n",a,b,count);}
