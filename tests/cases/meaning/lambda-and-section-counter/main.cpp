#include <cstdio>
#include "ticket.h"
int other();
int main(){int a=ticket([]{return 0;});int b=other();printf("%d %d\n",a,b);}
