#include "box.h"
#include <cstdio>
int a();
int main() {
Vec<int> v; v.push(1); std::printf("%d %d\n", a(), v.n);
}
