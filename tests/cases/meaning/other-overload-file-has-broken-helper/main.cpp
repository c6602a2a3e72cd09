#include "box.h"
#include <cstdio>
int main(){ printf("%d\n", run(1,1)); }
