#include <cstdio>
#include "Ids.h"
struct Dog { int a; };
int third();
int main() { std::printf("%d %d\n", new_id<Dog>(), third()); }
