#include "box.h"
int ready;
int main(){ printf("%d\n", Codec<int>().run()); }
