#include "Box.h"
#include <cstdio>
#include <utility>
struct A { int v; friend int count(const void*, const void*, A) { return -1; } friend bool operator==(const std::pair<int,int>&, A) { return true; } };
int main() { std::pair<int,int> p[2]; std::printf("%d %d\n", run(1), (int)count(p, p + 2, A{})); }
