#include <cstdio>
extern int width;
int twice=2*width;
int main(){ printf("%d\n",twice); }
