#include <cstdio>
#include "Box.h"
int main() { puts(Box<int>().name() == none ? "unnamed" : "named"); }
