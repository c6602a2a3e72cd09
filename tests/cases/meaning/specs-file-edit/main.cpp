#include "box.h"
#include <cstdio>
struct A{ int go(){ return VAL; } };
int main(){ printf("%d\n", run(A{})); }
