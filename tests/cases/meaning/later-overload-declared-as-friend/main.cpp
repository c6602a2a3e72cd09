#include "Box.h"
int run() { return Box<P>().size(); }
long probe(P) { return 0; }
int main() { printf("%d\n", (int)(run())); }
