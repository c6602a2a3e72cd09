#include <cstdio>
#include "show.h"
#include "pair.h"
int main() { std::puts(show(1.5)); }
