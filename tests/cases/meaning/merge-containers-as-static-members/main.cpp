#include <cstdio>
#include "table.h"
int other();
std::vector<std::string> mine{"m"};
int main() { std::printf("%d\n", Table<int>::size() + other()); }
