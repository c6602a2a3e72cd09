#include <cstdio>
#include "Box.h"
struct S{ int get(int); };
int S::get(int n=5){return n;}
int main(){ printf("%d\n",call(S{})); }
