#include <cstdio>
#include "Box.h"
bool enabled();
int main() {
    std::printf("%d\n", enabled() ? Box<int>().get() : 0);
}
