#include <cstdio>
#include "Box.h"
struct S { char a : 1; int b : 1; };
int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(sizeof(S))); }
