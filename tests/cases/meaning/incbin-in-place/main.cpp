#include "box.h"
#include <cstdio>
asm(".pushsection .rodata\n.globl blob\nblob: .incbin \"data.txt\"\n.byte 0\n.popsection");
extern "C" const char blob[];
static int calls;
struct A{ int go(){ return ++calls; } };
int main(){ printf("%d %s\n", run(A{}), blob); }
