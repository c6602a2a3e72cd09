#include "box.h"
#include <cstdio>
#define PLATFORM_H <unistd.h>
#include PLATFORM_H
int main() { std::printf("%d\n", Box<int>().get()); }
