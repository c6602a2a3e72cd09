#include <cstdio>
#include "Box.h"
int x();
int main() {
    std::printf("%d %d %s\n", x(), Box<int>().get(), kind(1.5));
}
