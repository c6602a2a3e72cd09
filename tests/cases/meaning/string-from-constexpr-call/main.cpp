#include <cstdio>
#include "Box.h"
int main() { printf("%d\n", Box<int>().get() == Names::none); }
