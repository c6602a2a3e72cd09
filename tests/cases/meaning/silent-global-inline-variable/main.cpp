#include <cstdio>
#include "codec.h"
int raw(); extern int table[4];
inline int value = raw() + Width<long>::value;
int main() { std::printf("%d\n", value); }
