#include "box.h"
#include <cstdio>

int main() {
std::printf("%d\n", load(1).is(io));
}
