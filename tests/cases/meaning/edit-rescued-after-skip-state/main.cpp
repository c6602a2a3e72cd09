#include <cstdio>
#include "Box.h"
long other();
int main() {
    Box<int> b; std::printf("%d\n", b.next()); std::printf("%ld\n", other());
}
