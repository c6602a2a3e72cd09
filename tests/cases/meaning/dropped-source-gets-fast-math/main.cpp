#include <cstdio>
#include "stats.h"

void check();
struct Show { int operator()(int n) { return std::printf("%d\n", n); } };
int main() { check(); with_calls(Show()); }
