#include "Box.h"
int main() { printf("%d\n", (int)(find(1).data() == none().data())); }
