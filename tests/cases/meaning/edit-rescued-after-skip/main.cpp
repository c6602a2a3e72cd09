#include <cstdio>
#include "Box.h"
#include "Bag.h"
int main() {
    std::printf("%d\n", Box<int>().next());
}
