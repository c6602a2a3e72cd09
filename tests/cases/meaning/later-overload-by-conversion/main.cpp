#include "Box.h"
enum P { p };
int run() { return Box<P>().size(); }
long probe(int);
int main() { printf("%d\n", (int)(run())); }
