#include <cstdio>
#include "label.h"

extern std::string default_label;
int main() { std::printf("%s %s %s\n", default_label.c_str(), label(1).c_str(), label(2L).c_str()); }
