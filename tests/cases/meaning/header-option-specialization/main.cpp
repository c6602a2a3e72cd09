#include "sum.h"
#include <cstdio>

int main() {
    std::printf("%d\n", lanes<float>());
}
