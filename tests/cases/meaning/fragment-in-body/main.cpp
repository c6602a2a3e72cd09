#include <cstdio>
#include "Box.h"
int main() {
 int total = Box<int>{10}.get();
#include "steps.inc"
 printf("%d\n", total); }
