#include <cstdio>
#include "Box.h"
struct Job {};
static int hook(Job) { return 4; }
int main() { printf("%d\n", run(Job{})); }
