#include <cstdio>
#include "Box.h"

int main() { std::printf("%d\n", Box<int>{1}.get()); }
