#include <cstdio>
#include "codec.h"
int raw(); extern int table[4];
int value = static_cast<Storage<char>::type>(raw());
int main() { std::printf("%d\n", value); }
