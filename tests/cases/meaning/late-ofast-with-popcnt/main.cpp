#include <cstdio>
#include "sum.h"
#pragma GCC push_options
#pragma GCC optimize("Ofast")
#pragma GCC target("popcnt")
float v[1001];
volatile int n = 1001;
int main() { for (float& x : v) x = 1; v[0] = 1e8f; std::printf("%.0f\n", sum(v, n)); }
