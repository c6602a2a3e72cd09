#include "Box.h"
#include <string>
#include <cstdio>
int main() { std::puts(Name<bool>().text()); }
