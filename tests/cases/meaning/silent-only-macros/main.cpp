#include "Box.h"
#include <cstdio>
int main() { std::puts(Name<bool>().text()); }
