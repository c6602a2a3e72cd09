#include "Name.h"
#include <cstdio>
int main() { std::puts(name<long>()); }
