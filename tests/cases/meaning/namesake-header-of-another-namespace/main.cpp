#include <cstdio>
#include "util.h"
int main() { printf("%d\n", Box<int>().get()); }
