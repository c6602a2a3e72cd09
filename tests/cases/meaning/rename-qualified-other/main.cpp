#include "a.h"
#include "b.h"
#include <cstdio>
int main(){ printf("%d %d\n", fa(1), fb(1)); }
