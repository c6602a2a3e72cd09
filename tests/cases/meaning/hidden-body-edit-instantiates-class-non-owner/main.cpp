#include "Box.h"
long probe(P);
int main() { printf("%d\n", (int)(get(1) * 10 + sizeof(Info<P>::R))); }
