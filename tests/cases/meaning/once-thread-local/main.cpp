#include "box.h"
int main(){ int x=next<int>(); int y=b(); printf("%d %d\n",x,y); }
