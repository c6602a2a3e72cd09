#include <cstdio>
#include "label.h"

std::string two();
static const std::string first = label(0);
int main() { std::printf("%s %s\n", first.c_str(), two().c_str()); }
