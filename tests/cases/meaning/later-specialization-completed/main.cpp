#include "Box.h"
int run() { return Box<Impl<int>>().size(); }
template<> struct Impl<int> : Base {};
int main() { printf("%d\n", (int)(run())); }
