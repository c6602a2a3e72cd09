#include "Box.h"
int run() { return Box<width>().size(); }
const int width = 3;
int main() { printf("%d\n", (int)(run())); }
