#include <cstdio>
#include "Reg.h"
int enrol(int n){ printf("enrol %d\n",n); return n; }
static bool verbose=false;
int main(){ if(verbose) idOf<int>(); puts("main"); }
