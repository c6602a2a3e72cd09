#include <cstdio>
#include "types.h"
int main() { printf("%d\n", Box<int>().get()); }
