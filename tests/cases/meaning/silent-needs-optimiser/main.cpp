#include "box.h"
void bad() __attribute__((error("too large")));
static inline int checked(int n){ if(n>100) bad(); return n; }
int main(){  printf("%d\n", (int)(checked(3)+Width<long>::value)); }
