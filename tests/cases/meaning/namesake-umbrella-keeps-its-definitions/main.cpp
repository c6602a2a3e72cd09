#include <cstdio>
#include "box.h"
int main() { printf("%d\n", Box<int>().get()); }
