#include <cstdio>
#include "Retry.h"
int main() { std::printf("%d\n", retry([] { return 1; })); }
