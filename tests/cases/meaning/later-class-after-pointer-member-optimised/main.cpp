#include "Box.h"
int run() { return Handle<Impl>().size(); }
struct Impl { int a[10]; };
int main() { printf("%d\n", (int)(run())); }

