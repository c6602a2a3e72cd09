#include <cstdio>
#include "vec.h"
#include "point.h"
int main() { std::puts(Vec() % Point{1}); }
