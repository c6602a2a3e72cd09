#include <cstdio>
static int hello = std::puts("plug");
int plug() { return 2; }
