#include <cstdio>
#include "box.h"
int main() { std::printf("%d\n", is_none(1, none)); }
