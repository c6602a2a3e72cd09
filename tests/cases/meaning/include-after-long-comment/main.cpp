/* Copyright
 */ #include "Box.h"
#include "other.h"
extern "C" int printf(const char*, ...);
int main(){printf("%d\n", Box<int>{1}.get());}
