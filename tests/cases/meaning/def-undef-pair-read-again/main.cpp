#include "Box.h"
int main() { printf("%d\n", (int)(get(1) * 10 + level())); }
