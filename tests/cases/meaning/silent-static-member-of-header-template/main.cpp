#include <cstdio>
#include "codec.h"
int raw(); extern int table[4];
#define value Pool<long>::size
int main() { std::printf("%d\n", value); }
