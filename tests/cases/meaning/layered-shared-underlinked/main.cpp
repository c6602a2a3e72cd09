#include "store.h"
#include <cstdio>

extern "C" int run();

int main() {
    std::printf("%d\n", Store<int>::put(1));
    std::printf("%d\n", run());
}
