#include <cstdio>
#include "Box.h"
int main() {
    std::printf("%d %s\n", Box<int>().get(), kind(1));
}
