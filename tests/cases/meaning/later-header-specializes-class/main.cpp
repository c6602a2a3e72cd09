#include <cstdio>
#include "Box.h"
#include "flags.h"
int main() { std::puts(Box<double>{1.5}.kind()); }
