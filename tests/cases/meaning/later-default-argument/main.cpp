#include "Box.h"
struct P {};
long probe(P, int);
int run() { return Box<P>().size(); }
long probe(P, int = 0) { return 0; }
int main() { printf("%d\n", (int)(run())); }
