#include "box.h"
volatile long n=1;
int main(){ printf("%d ",Box<int>().get()); putchar(digits<long>()[n-1]); }
