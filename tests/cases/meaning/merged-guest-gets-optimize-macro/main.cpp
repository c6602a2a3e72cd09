#include <cstdio>
#include "B.h"
int other();
int main() { printf("%d ", call(1)); printf("%d\n", other()); }
