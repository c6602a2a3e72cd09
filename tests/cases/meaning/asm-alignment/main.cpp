#include "box.h"
char x=1; alignas(Tr<float>::align) char a[3]={1}; alignas(Tr<float>::align) char b[3]={2}; char y=1;
char* volatile p=a; char* volatile q=b;
int main(){  printf("%d\n", (int)(((unsigned long)p|(unsigned long)q)%64==0)); }
