#include <cstdio>
#include "Queue.h"
int x();
int main() {
    std::printf("%d %d %s\n", x(), Queue<int>().pop(), kind(1.5));
}
