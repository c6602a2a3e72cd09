#include <cstdio>
#include "Box.h"
struct R { char c; int i; };
int main() { Box<R> b{{1, 7}}; printf("%zu %d\n", sizeof(R), b.get().i); }
