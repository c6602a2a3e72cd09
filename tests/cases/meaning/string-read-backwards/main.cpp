#include "box.h"
int main(){ for(int i=25;i>=0;--i) putchar(digits<long>()[i]); return Box<int>().get()-1; }
