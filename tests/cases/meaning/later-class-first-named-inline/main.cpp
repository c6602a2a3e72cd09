#include "Box.h"
using B = Box<struct Impl>;
int run() { return B().size(); }
struct Impl : Base {};
int main() { printf("%d\n", (int)(run())); }
