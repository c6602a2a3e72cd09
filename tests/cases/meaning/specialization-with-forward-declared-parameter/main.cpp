#include <cstdio>
#include "Box.h"
int main() { Box<bool> b{true}; b.dump(theLog()); printf("%d\n", b.get()); }
