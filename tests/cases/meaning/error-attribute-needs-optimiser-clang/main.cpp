#include <cstdio>
#include "B.h"
void too_big() __attribute__((error("too big")));
inline int checked(int n) { if (n > 8) too_big(); return n; }
struct P {}; inline int hook(P) { return checked(3); }
int main() { printf("%d\n", call(P{})); }
