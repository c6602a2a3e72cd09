#include "box.h"
#include <cstdio>

int main() {
    std::printf("%d\n", scale(2));
}
