#include <cstdio>
#include "Box.h"
int main() { printf("%d\n", CONVERT(text, Box<int>{0}.get())); }
