#include <cstdio>
#define CODEC_BUFFER 128
#include "codec.h"
int main() { std::printf("%d\n", 3); }
