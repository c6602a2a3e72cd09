#include <cstdio>
#include "Box.h"
#include "log.h"
int main() { printf("%d [%s]\n", Box<int>{1}.get(), indent()); }
