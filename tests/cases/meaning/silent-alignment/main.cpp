#include "box.h"
char first[8]={1};
alignas(Align<long>::value) char buf[8]={1};
char last[8]={1};
int main(){ char* volatile p=buf; printf("%d\n", (int)((unsigned long)p%4096==0)); }
