#include <cstdio>
#include "log.h"
#include "io.h"
int main() { std::printf("%d\n", Log().write(1.5)); }
