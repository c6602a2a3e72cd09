#include "box.h"
alignas(Align<long>::value) char buf[8]={1};
char last[8]={1};
int main(){ char* volatile p=buf; printf("%d %d\n", Box<int>().get(), (int)((unsigned long)p%4096==0)); }
