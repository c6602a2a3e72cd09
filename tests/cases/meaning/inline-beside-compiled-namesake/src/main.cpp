#include "arena.h"
int reserve();
#include <cstdio>

int main() {
    std::printf("%d\n", int(Arena().make<int>() + reserve()));
}
