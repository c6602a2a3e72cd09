#include "Box.h"
int main() { Ops<P> o; (void)o; printf("%d\n", get(P())); }
