#include "a.h"
#include "b.h"
#include <cstdio>
int main() { std::printf("%d %g\n", first(5), second(5.0)); }
