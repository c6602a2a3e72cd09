#include "width.h"
#include <cstdio>

int main() {
    std::printf("%d\n", int(width<long>() + width<bool>()));
}
