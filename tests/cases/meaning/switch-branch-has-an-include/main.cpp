#include "box.h"
#include <cstdio>
int main() { std::puts(Box<double>().name(2.5)); }
