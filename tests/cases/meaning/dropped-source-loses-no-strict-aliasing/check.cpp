#include <cstdio>
#include "bits.h"
void check() { int word; std::printf("%d\n", overwrite(&word, (float*)&word)); }
