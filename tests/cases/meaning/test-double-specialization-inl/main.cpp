#include "clock.h"
#include <cstdio>

int main() {
    std::printf("%d\n", Clock<Wall>::now());
}
