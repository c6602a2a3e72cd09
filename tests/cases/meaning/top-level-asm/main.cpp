#include <cstdio>
#include "Box.h"
asm(".pushsection .data\ncounter: .long 1\n.popsection");
extern "C" int counter;
struct Job { int go() { return counter; } };
int main() { counter = 5; printf("%d\n", run(Job{})); }
