#include "Box.h"
struct Impl {};
int main() { printf("%d\n", (int)(get(1) * 10 + Known<Impl>::value)); }
