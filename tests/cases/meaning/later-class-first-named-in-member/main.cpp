#include "Box.h"
int run() { return Box<Impl>().size(); }
struct Impl : Base {};
int main() { printf("%d\n", (int)(run())); }
