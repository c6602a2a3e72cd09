#include <cstdio>
#include "Reg.h"
int enrol(int n){ printf("enrol %d\n",n); return n; }
struct Dog:Auto<Dog>{ Dog(){} };
int main(){ Dog d; puts("main"); }
