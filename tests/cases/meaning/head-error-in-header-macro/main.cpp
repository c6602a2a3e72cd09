#include <cstdio>
#include "Box.h"
#include "Same.h"
int main() { std::printf("%d\n", app::Box<int>{2}.get()); }
