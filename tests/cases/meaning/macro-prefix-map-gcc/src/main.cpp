#include <cstdio>
#include "where.h"

int main() { std::printf("%s %s\n", here<char>(), where<int>()); }
