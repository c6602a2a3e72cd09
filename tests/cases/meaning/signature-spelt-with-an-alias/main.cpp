#include <cstdio>
#include "text.h"
#include "table.h"
int main() { std::printf("%d\n", show(1.5, 3u)); }
