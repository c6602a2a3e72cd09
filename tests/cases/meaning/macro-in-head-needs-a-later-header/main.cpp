#include "Box.h"
#include "Same.h"
extern "C" int printf(const char*, ...);
int main(){ printf("%d\n", Box<int>{2}.get()); }
