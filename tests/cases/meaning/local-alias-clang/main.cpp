#include <cstdio>
#include "Box.h"
int fallback() {
#ifdef VERBOSE
  puts("fallback");
#endif
  return 0;
}
int main() { printf("%d\n", Box<int>().get() == fallback); }
