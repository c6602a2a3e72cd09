#include "shape.h"
#include <cstdio>

int main() {
    std::printf("%d\n", sides());
}
