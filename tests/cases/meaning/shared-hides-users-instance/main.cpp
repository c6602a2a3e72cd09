#include <cstdio>
#include "Box.h"
int x();
int main() {
    x(); std::printf("%d\n", Box<int>().get());
}
