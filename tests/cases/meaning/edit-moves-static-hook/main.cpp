#include <cstdio>
#include "Box.h"
struct Job {};
int other() {
  return 0;
}
static int hook(Job) { return __LINE__; }
int main() { printf("%d\n", run(Job{})); }
