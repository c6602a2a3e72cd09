#include "box.h"
#include <cstdio>

int main() {
std::printf("%d\n", lookup(0) == defaults.name);
}
