/* Copyright
 */#include "B.h"
extern "C" int printf(const char*, ...);
int main(){printf("%d\n", Box<int>{1}.get());}
