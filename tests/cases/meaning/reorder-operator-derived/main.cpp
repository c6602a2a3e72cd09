#include <cstdio>
#include "Box.h"
#include "same.h"
#include "ops.h"

int main() { printf("%d %d\n", Box<int>{7}.get(), (int)(same(Id{{1}}, Id{{2}}))); }
