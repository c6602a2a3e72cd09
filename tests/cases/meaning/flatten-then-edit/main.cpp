#include "box.h"
#include <cstdio>
struct Item {};
int price(Item) { return 10; }
int main() {
std::printf("%d\n", total(Item()));
}
