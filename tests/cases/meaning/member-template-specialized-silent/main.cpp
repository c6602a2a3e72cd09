#include <cstdio>
#include "Box.h"
int main() { printf("%d\n", Out<bool>().put(0)); }
