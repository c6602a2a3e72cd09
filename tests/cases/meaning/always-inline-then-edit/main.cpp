#include "box.h"
#include <cstdio>
struct Item { inline __attribute__((always_inline)) int price() const; };
int Item::price() const { return 10; }
int main() {
std::printf("%d\n", total(Item()));
}
