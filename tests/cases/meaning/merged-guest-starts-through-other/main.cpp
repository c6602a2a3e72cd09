#include <cstdio>
#include "box.h"
extern int first;
namespace { struct Own {}; }
int main() { std::printf("%d %d\n", first, next<Own>()); }
