#include <cstdio>
#include "Box.h"
struct S { char a : 1; int b : 1; };
#ifdef __clang__
const unsigned size = 8;
#else
const unsigned size = 4;  // GCC ignores the pragma.
#endif
int main() { printf("%d %d\n", Box<int>{7}.get(), sizeof(S) == size); }
