#include "join.h"
#include <cstdio>
#include <string>
struct Options {
#define OPTION(name, value) int name = value;
#include "options.def"
};
int main() { std::printf("%d\n", width(Options().depth)); }

