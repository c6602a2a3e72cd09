#include <cstdio>
#include "a.h"
#include "b.h"
struct Cat {};
int weight(Cat) { return 9; }
int main() { std::printf("%d %d\n", first(1), second(Cat{})); }
