#include <cstdio>
#include "Box.h"
inline int early() { return show(Box<int>{}); }
#include "show.h"
int main() { printf("%d %d\n", Box<int>{1}.get(), early()); }
