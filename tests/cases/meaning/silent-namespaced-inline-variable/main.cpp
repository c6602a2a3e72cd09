#include <cstdio>
#include "codec.h"
int raw(); extern int table[4];
namespace n { inline int value = raw() + Width<long>::value; }
using n::value;
int main() { std::printf("%d\n", value); }
