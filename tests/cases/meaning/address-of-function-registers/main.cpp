#include <cstdio>
#include "Reg.h"
int enrol(int n){ printf("enrol %d\n",n); return n; }
int main(){ (void)&ensure<int>; puts("main"); }
