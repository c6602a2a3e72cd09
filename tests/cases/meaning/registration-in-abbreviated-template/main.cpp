#include <cstdio>
#include "registry.h"
int enrolled;
int main() { (void)&enrol<int>; printf("%d\n", enrolled); }
