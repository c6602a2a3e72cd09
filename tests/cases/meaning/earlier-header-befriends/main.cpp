#include <cstdio>
#include "point.h"
#include "dd.h"
#include "show.h"
int main() { std::puts(show(1.5)); }
