#include "Box.h"
int main() { printf("%d\n", (int)(find(1) == none)); }
