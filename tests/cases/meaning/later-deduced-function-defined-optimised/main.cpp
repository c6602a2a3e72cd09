#include "Box.h"
int run() { return Box<P>().size(); }
inline auto label(P) { return 1; }
int main() { printf("%d\n", (int)(run())); }

