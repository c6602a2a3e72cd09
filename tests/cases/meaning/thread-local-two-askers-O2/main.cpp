#include "box.h"
#include <cstdio>
int len();
int main() {
int n = len(); std::printf("%d %s\n", n, Log<int>::prefix.c_str());
}
