#include <cstdio>
#include "Box.h"
int main() { printf("%d\n", Name<char>::id()); }
