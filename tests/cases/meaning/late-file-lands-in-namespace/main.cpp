#include "join.h"
#include <cstdio>
#include <string>
namespace generated {
#include "table.inc"
}
int main() { std::printf("%d\n", width(generated::table[2])); }

