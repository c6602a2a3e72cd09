#include <cstdio>
#include "memo.h"
int other();
int main(){int a=memo(1,[]{return 3;});printf("%d %d\n",a,other());}
