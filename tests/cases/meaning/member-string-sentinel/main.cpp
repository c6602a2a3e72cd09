#include <cstdio>
#include "Box.h"
int main() { puts(Box<int>().name() == Names::none ? "unnamed" : "named"); }
