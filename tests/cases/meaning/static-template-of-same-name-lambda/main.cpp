#include "Run.h"
extern "C" int printf(const char*, ...);
int other();
struct Job { int run() { return 1; } };
int main() { Job j; printf("%d %d\n", twice(j), other()); }
