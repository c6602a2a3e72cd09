#include <cstdio>
#include "Box.h"
int main() { int x = Box<int>{3}.get(); puts(kind(&x)); }
