#include <cstdio>
#include "Box.h"
#include "sizes.h"
#include "table.h"
int main(){ printf("%d\n", size); }
