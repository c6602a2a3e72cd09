#include <cstdio>
#include "memo.h"
struct A{int operator()(){return 3;}};
int g=memo(1,A{});
int other();
int main(){printf("%d %d\n",g,other());}
