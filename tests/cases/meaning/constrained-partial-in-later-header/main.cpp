#include <cstdio>
#include "box.h"
#include "ptr.h"
//@ impl.tpp
int main() { std::printf("%d\n", (int)(Box<long>().get(1))); }
