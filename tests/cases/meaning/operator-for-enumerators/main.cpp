#include "Box.h"
int main() { printf("%d %d\n", Box<int>().get(2), Low < High); }
