#include "page.h"
#ifdef BOARD_TINY
#include "boards/tiny/page.inl"
#endif
#include <cstdio>

int main() {
    std::printf("%d\n", Page<char>::size);
}
