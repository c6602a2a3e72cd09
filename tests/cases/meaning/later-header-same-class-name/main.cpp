#include <cstdio>
#include "Box.h"
#include "gui.h"
int main() { std::puts(lib::Box<double>{1.5}.kind()); }
